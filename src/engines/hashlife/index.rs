//! Finds the nodes of an arena by their contents.

/// A node's place in its arena. 0 is the empty square, at every level.
pub type Id = u32;

const LEAST_SLOTS: usize = 64;

/// A hash table with open addressing. A slot keeps its node's hash, so neither a miss nor growth reads the arena.
pub struct Index {
    slots: Vec<(u32, Id)>,
    len: usize,
}

impl Index {
    /// The index's bytes for each node. Its slots are a quarter to a half full, and half as many again while it grows.
    pub const NODE_BYTES: u64 = 32;

    pub fn for_nodes(count: usize) -> Self {
        Self { slots: vec![(0, 0); (2 * count + 2).next_power_of_two().max(LEAST_SLOTS)], len: 0 }
    }

    /// Returns the node in a hash's first slot if it has that hash, or else 0. The caller must check its contents.
    #[inline(always)]
    pub fn guess(&self, hash: u32) -> Id {
        let (known, id) = self.slots[hash as usize & (self.slots.len() - 1)];
        std::hint::select_unpredictable(known == hash, id, 0)
    }

    /// Returns the node with this hash that `is_it` accepts. If there is none, it adds `new` and returns that.
    #[inline(always)]
    pub fn find_or_add(&mut self, hash: u32, is_it: impl Fn(Id) -> bool, new: Id) -> Id {
        let mask = self.slots.len() - 1;
        let mut place = hash as usize & mask;
        loop {
            match self.slots[place] {
                (_, 0) => break,
                (known, id) if known == hash && is_it(id) => return id,
                _ => place = (place + 1) & mask,
            }
        }
        self.slots[place] = (hash, new);
        self.len += 1;
        if 2 * self.len > mask {
            self.grow();
        }
        new
    }

    #[cold]
    fn grow(&mut self) {
        for (hash, id) in std::mem::replace(self, Self::for_nodes(self.len)).slots {
            if id != 0 {
                self.add(hash, id);
            }
        }
    }

    /// Adds a node that is known to be new.
    pub fn add(&mut self, hash: u32, id: Id) {
        self.find_or_add(hash, |_| false, id);
    }
}
