//! Generating a table into the folder, under its lock.

use std::sync::Arc;

use tilebase::__private::TableFile;
use tilebase_generator::Spec;

use super::{Info, Notice, Tables, disk};
use crate::Error;

impl Tables {
    pub(super) fn generate_file(&self, spec: &Spec, force: bool) -> Result<(Info, bool), Error> {
        let folder = self.folder()?;
        let sound = || match (!force).then(|| disk::find(folder, spec)) {
            // A later release wrote it and may still need it.
            Some(Err(error)) if error.remedy() == Some(tilebase::Remedy::Upgrade) => Err(error),
            Some(Ok(Some(info))) if info.check().is_ok() => Ok(Some((info, false))),
            _ => Ok(None),
        };
        // Looking before locking lets a read-only folder that has the table succeed.
        if let Some(found) = sound()? {
            return Ok(found);
        }
        let mut locked = self.lock()?;
        if let Some(found) = sound()? {
            return Ok(found);
        }
        let generated = spec.generate(&self.control)?;
        // Windows may refuse to replace a file that is mapped.
        self.open().remove(&spec.file_name());
        let info = Info::open(locked.write(&generated)?)?;
        // Another thread may have opened the old file again meanwhile.
        self.open().remove(&spec.file_name());
        Ok((info, true))
    }

    /// Generates a missing table. One that cannot be saved serves from memory.
    pub(super) fn obtain_file(&self, spec: &Spec) -> Result<Arc<TableFile>, Error> {
        let locked = match self.lock() {
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            locked => locked,
        };
        if let Some(file) = self.find(spec)? {
            return Ok(file);
        }
        let generated = spec.generate(&self.control)?;
        let (info, notice) = match locked.and_then(|mut locked| Ok(locked.write(&generated)?)) {
            Ok(path) => {
                drop(generated);
                let info = Info::open(path)?;
                (info.clone(), Notice::Generated(info))
            }
            Err(error) => (self.hold(generated)?, Notice::NotSaved(error)),
        };
        self.notify(&notice);
        Ok(self.keep(spec, info))
    }

    fn lock(&self) -> Result<tilebase_generator::Folder, Error> {
        let folder = self.folder()?;
        Ok(tilebase_generator::Folder::lock(folder, &self.control)?)
    }
}
