//! The caller's pointers, refused if null. `name` is the parameter's name in the header.

use std::ffi::{CStr, c_char};
use std::path::Path;
use std::ptr::NonNull;

use tilebase::{Board, Shape};

use crate::status::{Failure, Status};

#[inline]
pub(crate) fn non_null<T>(pointer: *const T, name: &str) -> Result<NonNull<T>, Failure> {
    NonNull::new(pointer.cast_mut())
        .ok_or_else(|| Failure(Status::TILEBASE_NULL_POINTER, format!("`{name}` is null")))
}

/// An array. An empty one may be null, as `std::vector::data` and `malloc(0)` can be.
#[inline]
pub(crate) fn array<T>(start: *const T, len: usize, name: &str) -> Result<NonNull<[T]>, Failure> {
    // This catches a negative `int` that was passed as a length.
    if len > isize::MAX as usize / size_of::<T>() {
        return Err(Failure::invalid(format!("`{name}` cannot be {len} long")));
    }
    let start = match len {
        0 => NonNull::dangling(),
        _ => non_null(start, name)?,
    };
    Ok(NonNull::slice_from_raw_parts(start, len))
}

/// # Safety
///
/// `tiles` must be null, or valid for `rows * cols` tiles.
pub(crate) unsafe fn goal(tiles: *const u8, rows: usize, cols: usize) -> Result<Board, Failure> {
    let shape = Shape::new(rows, cols)?;
    // SAFETY: it is not null, so the caller vouches for it.
    let tiles = unsafe { array(tiles, shape.cells(), "goal")?.as_ref() };
    Board::new(shape, tiles).map_err(|error| Failure::invalid(format!("`goal`: {error}")))
}

/// A board of the shape of `goal`.
///
/// # Safety
///
/// `tiles` must be null, or valid for `len` tiles.
#[inline]
pub(crate) unsafe fn board(tiles: *const u8, len: usize, goal: &Board) -> Result<Board, Failure> {
    // SAFETY: it is not null, so the caller vouches for it.
    let tiles = unsafe { array(tiles, len, "board")?.as_ref() };
    Ok(Board::new(goal.shape(), tiles)?)
}

/// A file name: any bytes on Unix, UTF-8 elsewhere.
///
/// # Safety
///
/// `text` must be null, or a C string that outlives the result.
pub(crate) unsafe fn path<'a>(text: *const c_char, name: &str) -> Result<&'a Path, Failure> {
    // SAFETY: it is not null, so the caller vouches for it.
    let text = unsafe { CStr::from_ptr(non_null(text, name)?.as_ptr()) };
    #[cfg(unix)]
    let text: &std::ffi::OsStr = std::os::unix::ffi::OsStrExt::from_bytes(text.to_bytes());
    #[cfg(not(unix))]
    let text = (text.to_str()).map_err(|_| Failure::invalid(format!("`{name}` is not UTF-8")))?;
    Ok(Path::new(text))
}
