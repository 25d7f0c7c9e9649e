//! Memory for large tables.

/// Makes an empty vector with room for `capacity` items, in huge pages where the system grants them only on request.
#[allow(unsafe_code, reason = "huge pages make HashLife much faster")]
pub fn large_vec<T>(capacity: usize) -> Vec<T> {
    let items: Vec<T> = Vec::with_capacity(capacity);
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start: *const u8 = items.as_ptr().cast();
        let skipped = start.align_offset(HUGE_PAGE);
        let length = (capacity * size_of::<T>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            // SAFETY: The range lies within the vector's own allocation, and this advice changes no contents. A
            // refusal is harmless.
            unsafe { libc::madvise(start.add(skipped).cast_mut().cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
    items
}
