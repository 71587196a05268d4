/// Faster than the system's, and it gives back the memory of a large import.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    bubbl_server::cli::main()
}
