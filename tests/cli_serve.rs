//! `spritescope serve`, on a site made here.

mod support;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};

fn responses(site: &Path, paths: [&str; 3]) -> [String; 3] {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spritescope"));
    let mut server = command.args(["serve", "--port", "0"]).arg(site).stdout(Stdio::piped()).spawn().unwrap();
    let greeting = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address = greeting.split('/').nth(2).unwrap();
    // These stay open throughout: some have stopped reading a large file, and some never finish asking.
    let stall = |request: &str| {
        let mut stream = TcpStream::connect(address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    };
    let not_reading = [(); 8].map(|()| stall("GET /large.bin HTTP/1.1\r\nHost: localhost\r\n\r\n"));
    let _not_writing = [(); 8].map(|()| stall("GET / HT"));
    not_reading[0].peek(&mut [0]).unwrap();
    let responses = paths.map(|path| {
        let (mut stream, mut response) = (TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\nHost: localhost\r\n\r\n").unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    });
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(address.starts_with("127.0.0.1:"));
    responses
}

#[test]
fn a_folder_and_its_archive_are_served_alike_while_other_clients_stall() {
    let scratch = tempfile::tempdir().unwrap();
    std::fs::create_dir(scratch.path().join("dist")).unwrap();
    for (name, text) in
        [("dist/index.html", "the page"), ("dist/app.wasm", "the code"), ("beside.txt", "not the site's")]
    {
        std::fs::write(scratch.path().join(name), text).unwrap();
    }
    std::fs::write(scratch.path().join("dist/large.bin"), vec![0; 16 << 20]).unwrap();
    assert!(
        Command::new("tar").args(["-czf", "site.tar.gz", "dist"]).current_dir(&scratch).status().unwrap().success()
    );
    for site in ["dist", "site.tar.gz"] {
        let [page, code, outside] =
            responses(&scratch.path().join(site), ["/?from=course", "/app.wasm", "/../beside.txt"]);
        assert!(page.contains("text/html") && page.ends_with("the page"), "{page}");
        assert!(code.contains("application/wasm") && code.ends_with("the code"), "{code}");
        assert!(outside.contains(" 404 "), "{outside}");
    }
    support::run_in(scratch.path(), "serve beside.txt").refused_naming(&["beside.txt", "archive"]);
    support::run_in(scratch.path(), "serve .").refused_naming(&["index.html"]);
}
