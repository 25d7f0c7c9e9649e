//! An open device: allocation, shaders and submissions.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::adapters::{Class, describe};
use super::receipts::Receipts;
use crate::error::{Error, Result};
use crate::panics::catch_panic;
use crate::platform::turns::is_in_turn;
use crate::platform::{Block, Process, hold_up, if_ready, may_block, until};

/// An upload passes through memory that both sides can reach, of which some cards have only 256 MiB.
const UPLOAD_BYTES: usize = 16 << 20;

/// An open device. It is cheap to clone, and clones share the device.
#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub adapter: wgpu::Adapter,
    pub info: wgpu::AdapterInfo,
    pub class: Class,
    /// The device's first failure. Once this is set, nothing that the device returns can be trusted.
    failure: Arc<OnceLock<String>>,
    process: Process,
    submissions: Arc<Mutex<(Receipts, Option<wgpu::SubmissionIndex>)>>,
    /// The number of submissions so far, and of those that are known to have finished.
    submitted: Arc<AtomicU64>,
    finished: Arc<AtomicU64>,
    /// Decides whether each new buffer is refused, as on an adapter that is out of memory.
    #[cfg(test)]
    pub refuses: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
}

/// The error for a process whose parent had opened an adapter. A driver's threads do not survive a fork.
pub fn lost_in_fork() -> Error {
    let cause = "the graphics adapter was opened before this process was forked, and cannot be used here. Keep to the \
        CPU and HashLife, or spawn the process instead";
    Error::Gpu(cause.to_owned())
}

impl Gpu {
    /// Opens a device with the adapter's own limits, which allow the largest boards.
    pub async fn open(adapter: &wgpu::Adapter) -> Result<Self> {
        Self::open_with_limits(adapter, adapter.limits()).await
    }

    pub async fn open_with_limits(adapter: &wgpu::Adapter, limits: wgpu::Limits) -> Result<Self> {
        let name = describe(&adapter.get_info());
        let needed = wgpu::DownlevelFlags::COMPUTE_SHADERS | wgpu::DownlevelFlags::FRAGMENT_STORAGE;
        let unfit = Error::Gpu(format!(
            "{name} lacks the compute shaders that lifeshift needs. Use a Vulkan, Metal or DirectX 12 driver; \
             `lifeshift adapters` lists the choices"
        ));
        if !adapter.get_downlevel_capabilities().flags.contains(needed)
            || limits.max_storage_buffers_per_shader_stage < 7
        {
            return Err(unfit);
        }
        let descriptor = wgpu::DeviceDescriptor {
            required_features: adapter.features() & wgpu::Features::SUBGROUP,
            required_limits: limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter
            .request_device(&descriptor)
            .await
            .map_err(|error| Error::Gpu(format!("cannot open {name}: {error}")))?;

        let failure: Arc<OnceLock<String>> = Arc::default();
        let on_error = Arc::clone(&failure);
        let on_loss = Arc::clone(&failure);
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| format!("the GPU reported an error: {error}"));
        }));
        device.set_device_lost_callback(move |reason, message| {
            on_loss.get_or_init(|| format!("the GPU device was lost ({reason:?}) {message}").trim_end().to_owned());
        });
        let class = Class::of(&adapter.get_info());
        let submissions = Arc::new(Mutex::new((Receipts::new(&device), None)));
        let gpu = Self {
            device,
            queue,
            adapter: adapter.clone(),
            info: adapter.get_info(),
            class,
            failure,
            process: Process::present(),
            submissions,
            submitted: Arc::default(),
            finished: Arc::default(),
            #[cfg(test)]
            refuses: None,
        };
        // An OpenGL 3.3 context, which is what NVIDIA's driver gives, claims compute shaders and has none.
        gpu.check().map_err(|error| if adapter.get_info().backend == wgpu::Backend::Gl { unfit } else { error })?;
        Ok(gpu)
    }

    pub fn name(&self) -> String {
        self.info.name.clone()
    }

    /// Whether circuits should use gates of three inputs. A gain has been measured only on NVIDIA's cards.
    pub fn has_three_input_gates(&self) -> bool {
        const NVIDIA: u32 = 0x10de;
        self.info.vendor == NVIDIA
    }

    /// Whether shaders are compiled by FXC, which takes seconds for a leap kernel. DirectX falls back on that compiler,
    /// and lacks subgroups only then.
    pub fn compiles_slowly(&self) -> bool {
        self.info.backend == wgpu::Backend::Dx12 && self.narrowest_subgroup() == 0
    }

    /// Whether the driver puts off compiling a kernel until its first dispatch, as lavapipe does.
    pub fn compiles_late(&self) -> bool {
        self.name().starts_with("llvmpipe")
    }

    /// The fewest lanes that a subgroup of any shader has, or 0 without subgroups.
    pub fn narrowest_subgroup(&self) -> u32 {
        match &self.info {
            _ if !self.device.features().contains(wgpu::Features::SUBGROUP) => 0,
            // On Metal, wgpu gives the range of all Macs.
            info if info.name.starts_with("Apple M") => 32,
            info => info.subgroup_min_size,
        }
    }

    /// Fails if the device has ever reported an error or been lost.
    pub fn check(&self) -> Result<()> {
        match self.failure.get() {
            Some(message) => Err(Error::Gpu(message.clone())),
            None if !self.process.is_present() => Err(lost_in_fork()),
            None => Ok(()),
        }
    }

    /// Marks the device as failed, and returns its first failure.
    pub fn fail(&self, cause: &str) -> Error {
        Error::Gpu(self.failure.get_or_init(|| cause.to_owned()).clone())
    }

    /// Creates a zeroed buffer. Running out of memory here leaves the device usable, except in a turn of an
    /// event loop, where the refusal comes later and fails the device.
    pub fn buffer(&self, label: &str, size: u64, usage: wgpu::BufferUsages) -> Result<wgpu::Buffer> {
        #[cfg(test)]
        if self.refuses.as_ref().is_some_and(|refuses| refuses()) {
            return Err(self.no_room_for(label, size));
        }
        let descriptor = wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false };
        if is_in_turn() {
            return self.check().map(|()| self.device.create_buffer(&descriptor));
        }
        let invalid = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let exhausted = self.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let buffer = self.device.create_buffer(&descriptor);
        let refused = [exhausted, invalid].map(|scope| if_ready(scope.pop()).flatten()).iter().any(Option::is_some);
        self.check()?;
        if refused { Err(self.no_room_for(label, size)) } else { Ok(buffer) }
    }

    pub fn no_room_for(&self, label: &str, size: u64) -> Error {
        Error::OutOfMemory { what: label.to_owned(), size, place: self.name() }
    }

    /// Creates a storage buffer that can also be uploaded to and read back.
    pub fn storage(&self, label: &str, size: u64) -> Result<wgpu::Buffer> {
        use wgpu::BufferUsages as Usages;
        self.buffer(label, size, Usages::STORAGE | Usages::COPY_SRC | Usages::COPY_DST)
    }

    /// Creates a storage buffer that holds `items` from the next submission on.
    pub fn storage_with<T: bytemuck::Pod>(&self, label: &str, items: &[T]) -> Result<wgpu::Buffer> {
        let buffer = self.storage(label, size_of_val(items) as u64)?;
        for (number, piece) in bytemuck::cast_slice::<T, u8>(items).chunks(UPLOAD_BYTES).enumerate() {
            if number > 0 {
                self.submit(self.encoder())?;
            }
            self.queue.write_buffer(&buffer, (number * UPLOAD_BYTES) as u64, piece);
        }
        Ok(buffer)
    }

    pub fn shader(&self, label: &str, source: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
    }

    pub fn compute_pipeline(
        &self,
        entry: &str,
        source: &str,
        layout: Option<&wgpu::PipelineLayout>,
    ) -> wgpu::ComputePipeline {
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry),
            layout,
            module: &self.shader(entry, source),
            entry_point: Some(entry),
            // Every kernel writes its workgroup memory before reading it.
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: false,
                constants: &[],
            },
            cache: None,
        })
    }

    pub fn group_layout(&self, entries: &[wgpu::BindGroupLayoutEntry]) -> wgpu::BindGroupLayout {
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
    }

    pub fn pipeline_layout(&self, groups: &[&wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
        let groups: Vec<Option<&wgpu::BindGroupLayout>> = groups.iter().copied().map(Some).collect();
        let descriptor = wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts: &groups, immediate_size: 0 };
        self.device.create_pipeline_layout(&descriptor)
    }

    /// Binds the resources in order, from binding 0.
    pub fn bind(&self, layout: &wgpu::BindGroupLayout, resources: &[wgpu::BindingResource<'_>]) -> wgpu::BindGroup {
        let entries: Vec<wgpu::BindGroupEntry<'_>> = (0..)
            .zip(resources.iter().cloned())
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    /// Submits work. A thread that may block then waits for the submission before, and any other should ask
    /// [`Self::has_room`] first. With at most two in flight the GPU stays busy, and nothing queues for long.
    pub fn submit(&self, encoder: wgpu::CommandEncoder) -> Result<()> {
        self.submit_with_receipt(encoder, None).map(drop)
    }

    pub fn submit_with_receipt(
        &self,
        mut encoder: wgpu::CommandEncoder,
        readback: Option<&wgpu::Buffer>,
    ) -> Result<u32> {
        self.check()?;
        let finished = Arc::clone(&self.finished);
        self.submitted.fetch_add(1, Ordering::Relaxed);
        encoder.on_submitted_work_done(move || _ = finished.fetch_add(1, Ordering::Relaxed));
        let (receipt, before) = {
            let (receipts, last) = &mut *self.submissions.lock();
            (receipts.issue(&mut encoder, readback), last.replace(self.queue.submit([encoder.finish()])))
        };
        self.check()?;
        if before.is_some() {
            self.poll_for(before)?;
        }
        Ok(receipt)
    }

    /// Whether another submission may be made now.
    pub fn has_room(&self) -> Result<bool> {
        Ok(may_block() || self.has_finished(self.submitted().saturating_sub(1))?)
    }

    /// Notes which work has finished, and says whether all of it has. A thread that may block waits for all of it.
    pub fn poll(&self) -> Result<bool> {
        self.has_finished(self.submitted())
    }

    /// The number of submissions so far.
    pub fn submitted(&self) -> u64 {
        self.submitted.load(Ordering::Relaxed)
    }

    /// Whether this many submissions are known to have finished.
    pub fn is_past(&self, submissions: u64) -> bool {
        self.finished.load(Ordering::Relaxed) >= submissions
    }

    /// Whether this many submissions have finished. A thread that may block waits for all of them.
    pub fn has_finished(&self, submissions: u64) -> Result<bool> {
        self.poll_for(None)?;
        let has_finished = may_block() || self.is_past(submissions);
        if !has_finished {
            hold_up();
        }
        Ok(has_finished)
    }

    /// Waits for everything submitted so far.
    pub async fn finish(&self) -> Result<()> {
        until(|| self.poll()).await
    }

    fn poll_for(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<()> {
        self.check()?;
        // An event loop hears from the device between its turns.
        if is_in_turn() {
            return Ok(());
        }
        let wait = wgpu::PollType::Wait { submission_index, timeout: None };
        match catch_panic(|| self.device.poll(if may_block() { wait } else { wgpu::PollType::Poll })) {
            Ok(Ok(_)) => self.check(),
            Ok(Err(error)) => Err(self.fail(&format!("the GPU stopped answering: {error}"))),
            Err(_) => Err(self.fail("the GPU device was lost")),
        }
    }

    /// Whether opening the adapter again gives this same device, as on DirectX, so that both would be lost together.
    pub fn is_one_device(&self) -> bool {
        self.info.backend == wgpu::Backend::Dx12
    }

    pub fn uniform<T: bytemuck::Pod>(&self, label: &str, value: &T) -> Result<wgpu::Buffer> {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let buffer = self.buffer(label, size_of::<T>() as u64, usage)?;
        self.queue.write_buffer(&buffer, 0, bytemuck::bytes_of(value));
        Ok(buffer)
    }

    /// Waits for this device to finish, and holds back its submissions while `work` runs. This blocks the thread.
    pub fn while_idle<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let _no_submissions = self.submissions.lock();
        self.finish().block()?;
        work()
    }
}

/// The layout of a buffer binding. Uniform buffers take a dynamic offset.
pub fn buffer_entry(
    binding: u32,
    visibility: wgpu::ShaderStages,
    ty: wgpu::BufferBindingType,
) -> wgpu::BindGroupLayoutEntry {
    let has_dynamic_offset = ty == wgpu::BufferBindingType::Uniform;
    let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None };
    wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
}
