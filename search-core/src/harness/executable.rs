//! The running program: its file, and how to start another copy of it.

use std::fs::File;
use std::io;
use std::process::Command;

/// On Linux this is the running build, even if its file has since been replaced by a new build.
#[cfg(target_os = "linux")]
const PROCESS_FILE: &str = "/proc/self/exe";

/// Opens the file that holds this program's code.
#[cfg(target_os = "linux")]
pub fn open() -> io::Result<File> {
    // After `ld.so PROGRAM`, the process's file is the loader. So find where this code comes from.
    let code = open as fn() -> io::Result<File> as usize;
    let maps = std::fs::read("/proc/self/maps")?;
    let maps = String::from_utf8_lossy(&maps);
    let mapped = maps.lines().find_map(|line| {
        let (start, end) = line.split_once(' ')?.0.split_once('-')?;
        let [start, end] = [start, end].map(|address| usize::from_str_radix(address, 16).ok());
        (start?..end?).contains(&code).then_some(&line[line.find('/')?..])
    });
    let process_file = std::fs::read_link(PROCESS_FILE)?;
    File::open(
        mapped.filter(|&path| path != process_file.to_string_lossy()).unwrap_or(PROCESS_FILE),
    )
}

#[cfg(not(target_os = "linux"))]
pub fn open() -> io::Result<File> {
    File::open(std::env::current_exe()?)
}

/// The call that started this process.
#[cfg(target_os = "linux")]
pub fn same_call() -> io::Result<Command> {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::process::CommandExt;

    // Unlike `env::args`, this list starts with the loader and its options, if there was one.
    let words = std::fs::read("/proc/self/cmdline")?;
    let words = words.strip_suffix(b"\0").unwrap_or(&words).split(|&byte| byte == 0);
    let mut words = words.map(OsStr::from_bytes);
    let mut command = Command::new(PROCESS_FILE);
    command.arg0(words.next().unwrap_or_default()).args(words);
    Ok(command)
}

#[cfg(not(target_os = "linux"))]
pub fn same_call() -> io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(std::env::args_os().skip(1));
    Ok(command)
}
