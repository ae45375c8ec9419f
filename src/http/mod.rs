#[derive(clap::Args)]
pub struct Settings {}

pub fn serve(_: Settings) -> std::io::Result<()> {
    unimplemented!()
}
