//! Asks a server on this machine whether it is alive, for an image that has no shell or curl.

use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpStream};
use std::time::Duration;

use crate::server::Listen;

const PATIENCE: Duration = Duration::from_secs(3);

pub(super) fn probe(listen: &Listen) -> io::Result<()> {
    let mut address = listen.address()?;
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    let ask = || {
        let (mut stream, mut status) = (TcpStream::connect_timeout(&address, PATIENCE)?, [0; 12]);
        stream.set_read_timeout(Some(PATIENCE))?;
        stream
            .write_all(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")?;
        stream.read_exact(&mut status)?;
        if &status == b"HTTP/1.1 200" {
            Ok(())
        } else {
            Err(io::Error::other("the status is not 200"))
        }
    };
    ask().map_err(|error| io::Error::other(format!("no healthy server at {address}: {error}")))
}
