//! Work that is spread over threads where there are any.

/// The results of `task(0)` to `task(count - 1)`, in that order whichever thread ran each.
pub fn map_in_order<T: Send>(count: usize, task: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
    #[cfg(feature = "parallel")]
    {
        use rayon::prelude::*;
        (0..count).into_par_iter().with_max_len(1).map(task).collect()
    }
    #[cfg(not(feature = "parallel"))]
    (0..count).map(task).collect()
}
