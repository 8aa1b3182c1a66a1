//! What the module exports to JavaScript, and imports from it.
#![allow(unsafe_code, reason = "these functions are foreign, or found by name")]

use std::cell::RefCell;

use tilebase_solver::records::Value;

use crate::json;

/// What is sent to the host. `ts/engine.ts` has the same numbers.
#[derive(Clone, Copy)]
#[repr(u32)]
#[cfg_attr(not(feature = "full"), expect(dead_code))]
pub enum Message {
    Value,
    Array,
    Error,
    Panic,
    /// To be shown once in a program's life.
    Advice,
    Progress,
    /// The name and the cells of the table that comes next.
    Label,
    Table,
}

/// What a function gives.
pub enum Reply {
    Value(String),
    Array(Vec<i8>),
}

impl Reply {
    pub fn of(value: impl Into<Value>) -> Reply {
        Reply::Value(json::text(value))
    }
}

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// It only reads the bytes, and keeps no view of them.
    safe fn receive(message: Message, bytes: *const u8, length: usize);
    #[cfg(feature = "full")]
    pub safe fn milliseconds() -> f64;
    /// Puts each table of so many cells that this instance lacks into a piece.
    #[cfg(feature = "full")]
    safe fn deliver(cells: usize);
    /// It only reads the cells, and keeps no view of them.
    #[cfg(feature = "full")]
    safe fn evaluate(cells: *const u8, length: usize) -> f64;
}

thread_local! {
    static PIECES: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

pub fn send(message: Message, bytes: impl AsRef<[u8]>) {
    let bytes = bytes.as_ref();
    receive(message, bytes.as_ptr(), bytes.len());
}

/// The tables of so many cells that were added, or built by another instance.
#[cfg(feature = "full")]
pub fn tables(cells: usize) -> Vec<Vec<u8>> {
    deliver(cells);
    PIECES.take()
}

/// The value of the caller's own heuristic. It is NaN if that threw, or gave no number.
#[cfg(feature = "full")]
pub fn heuristic(cells: &[u8]) -> f64 {
    evaluate(cells.as_ptr(), cells.len())
}

/// Makes room for the next piece, which the host then fills. It is null if there is no room.
#[unsafe(no_mangle)]
extern "C" fn piece(length: usize) -> *mut u8 {
    let mut piece = Vec::new();
    if piece.try_reserve_exact(length).is_err() {
        return std::ptr::null_mut();
    }
    piece.resize(length, 0);
    PIECES.with_borrow_mut(|pieces| {
        pieces.push(piece);
        pieces
            .last_mut()
            .map_or(std::ptr::null_mut(), |piece| piece.as_mut_ptr())
    })
}

/// Answers the call that the pieces make.
#[unsafe(no_mangle)]
extern "C" fn call() {
    std::panic::set_hook(Box::new(|panic| send(Message::Panic, panic.to_string())));
    match crate::answer(PIECES.take()) {
        Ok(Reply::Value(json)) => send(Message::Value, json),
        Ok(Reply::Array(array)) => receive(Message::Array, array.as_ptr().cast(), array.len()),
        Err(error) => send(Message::Error, json::text(error.into_record())),
    }
}
