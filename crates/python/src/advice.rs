//! Remedies and notices in Python's terms. Its users may not have the command.

use tilebase::Remedy;
use tilebase_solver::Notice;

/// A remedy in terms of functions and keywords, where it has any.
pub fn worded(remedy: &Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::NameFolder => "name a folder with tables= or TILEBASE_TABLES".to_owned(),
        Remedy::RaiseTimeout => "raise timeout=, or make it None".to_owned(),
        Remedy::LowerMaxNodes => "lower max_nodes=, or use algorithm=\"idastar\"".to_owned(),
        _ => return None,
    })
}

pub fn notice(notice: &Notice) -> String {
    match notice {
        Notice::Slow(_) => "this shape is much faster with the large pattern databases; \
            call tilebase.generate() once, with the same shape=, goal= and tables="
            .to_owned(),
        _ => notice.worded(worded),
    }
}
