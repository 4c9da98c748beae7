fn main() -> std::process::ExitCode {
    duskwalk::cli::main()
}
