//! Exit status 3 even where running out of memory cannot be an error.
//!
//! Arrays that follow the input are allocated fallibly. But the allocation that meets the cap may
//! be a small one, or one inside a decoder, and Rust then aborts. The safe twin is that abort.
#![allow(unsafe_code)]

use std::ffi::c_int;
use std::io;

use crate::failure::Status;

pub(crate) fn install() {
    let handler: extern "C" fn(c_int) = on_abort;
    // SAFETY: the handler only reads `errno`, writes and exits, all of which a handler may do.
    unsafe { libc::signal(libc::SIGABRT, handler as libc::sighandler_t) };
}

/// Runs on the thread whose allocation failed. If it returns, the abort goes on.
extern "C" fn on_abort(_: c_int) {
    const MESSAGE: &str = "error: out of memory\n";
    if io::Error::last_os_error().raw_os_error() == Some(libc::ENOMEM) {
        // SAFETY: the pointer and the length are those of one constant.
        unsafe {
            libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
            libc::_exit(Status::Limit as c_int);
        }
    }
}
