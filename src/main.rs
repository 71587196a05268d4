fn main() -> std::process::ExitCode {
    bubbl_server::cli::main()
}
