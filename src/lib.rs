mod engine;
mod error;
mod gpu;
mod life;
mod words;
