//! Pattern databases of the user's own partitions.

use std::sync::Arc;

use tilebase::__private::TableFile;
use tilebase::{Board, Metric, Target};
use tilebase_generator::{Partition, Spec};

use super::Tables;
use crate::Error;

impl Tables {
    /// Makes every [`Solver`](crate::Solver) search with the pattern databases of these partitions,
    /// even on a shape that has a complete table, and [`Heuristic::Patterns`](crate::Heuristic)
    /// read them. They are generated on first use, like any table. An empty list is the default.
    ///
    /// ```
    /// use tilebase::Metric;
    /// use tilebase_solver::{Solver, Tables};
    ///
    /// let tables = Tables::in_memory().partitions([".aa/aab/bbb".parse()?]);
    /// let solver = Solver::new(&"012/345/678".parse()?, Metric::Single, &tables)?;
    /// assert_eq!(solver.distance(&"724/506/831".parse()?)?, Some(26));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// A goal that they [do not suit](Spec::for_partitions) is then an error.
    #[must_use]
    pub fn partitions(mut self, partitions: impl IntoIterator<Item = Partition>) -> Tables {
        self.partitions = partitions.into_iter().collect();
        self
    }

    /// The table to [generate](Tables::generate) for a goal: that of the
    /// [partitions](Tables::partitions), if there are any.
    ///
    /// # Errors
    ///
    /// As for [`Spec::for_target`] or [`Spec::for_partitions`].
    pub fn spec(&self, target: &Target, metric: Metric) -> Result<Spec, Error> {
        match self.own_spec(target, metric)? {
            Some(spec) => Ok(spec),
            None => Ok(Spec::for_target(target, metric)?),
        }
    }

    /// The same tables without the partitions, to judge those by.
    pub(crate) fn usual(&self) -> Tables {
        self.clone().partitions([])
    }

    pub(crate) fn has_partitions(&self) -> bool {
        !self.partitions.is_empty()
    }

    pub(crate) fn own_spec(&self, target: &Target, metric: Metric) -> Result<Option<Spec>, Error> {
        if !self.has_partitions() {
            return Ok(None);
        } else if target.is_partial() || metric != Metric::Single {
            let cause = "partitions serve only a whole goal in the single metric";
            return Err(Error::Impossible(cause.into()));
        }
        Ok(Some(Spec::for_partitions(
            target.example(),
            &self.partitions,
        )?))
    }

    /// The databases of the partitions, if there are any.
    pub(super) fn own(
        &self,
        goal: &Board,
        metric: Metric,
    ) -> Result<Option<Arc<TableFile>>, Error> {
        let Some(spec) = self.own_spec(&goal.clone().into(), metric)? else {
            return Ok(None);
        };
        let missing = Error::Missing {
            name: spec.file_name(),
            goal: goal.clone().into(),
            metric,
            has_own_partitions: true,
        };
        self.obtain_or(&spec, || Ok(missing)).map(Some)
    }
}
