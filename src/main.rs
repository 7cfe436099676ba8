fn main() -> std::process::ExitCode {
    hearthside::run()
}
