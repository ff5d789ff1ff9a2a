//! Ties work that takes time to the views that want it.

use futures::FutureExt;
use futures::future::{AbortHandle, LocalBoxFuture, abortable};
use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;

struct Queue<T> {
    running: bool,
    next: Option<LocalBoxFuture<'static, T>>,
}

/// The result of the newest future that `ask` has made. One that has begun is finished, so results
/// keep coming during a drag; those made meanwhile are dropped, all but the last.
/// `ask` runs only while something reads the result, and again when a signal that it read changes.
pub fn latest<T, F>(ask: impl Fn() -> Option<F> + Send + Sync + 'static) -> Signal<Option<T>>
where
    T: Clone + Send + Sync + 'static,
    F: Future<Output = T> + 'static,
{
    let (result, job) = (RwSignal::new(None), Job::new());
    let queue = StoredValue::new_local(Queue { running: false, next: None });
    let run = move || async move {
        let take = |queue: &mut Queue<T>| {
            queue.running = queue.next.is_some();
            queue.next.take()
        };
        while let Some(next) = queue.try_update_value(take).flatten() {
            result.try_set(Some(next.await));
        }
    };
    let ask_again = move |_: Option<&bool>| {
        let next = ask().map(FutureExt::boxed_local);
        let asked = next.is_some();
        queue.update_value(|queue| {
            queue.next = next;
            if !std::mem::replace(&mut queue.running, true) {
                job.spawn(run());
            }
        });
        asked
    };
    // Each asking counts as a change. Otherwise a view that reads the result and then one of `ask`'s memos would miss
    // that memo's change, because leptos updates the memo while it checks the result.
    let asking = Memo::new_with_compare(ask_again, |_, _| true);
    Signal::derive(move || asking.get().then(|| result.get()).flatten())
}

/// Long work that can be watched and stopped. It stops by itself when the view that made it goes.
#[derive(Clone, Copy)]
pub struct Job {
    /// From 0 to 1 while it runs.
    pub progress: RwSignal<Option<f32>>,
    handle: StoredValue<Option<AbortHandle>>,
}

impl Job {
    pub fn new() -> Self {
        let job = Self { progress: RwSignal::new(None), handle: StoredValue::new(None) };
        on_cleanup(move || job.abort());
        job
    }

    /// Stops whatever was running, and starts this.
    pub fn start(self, work: impl Future<Output = ()> + 'static) {
        self.progress.set(Some(0.0));
        self.spawn(async move {
            work.await;
            self.progress.try_set(None);
        });
    }

    pub fn report(self, done: usize, total: usize) {
        self.progress.try_set(Some(done as f32 / total.max(1) as f32));
    }

    pub fn cancel(self) {
        self.abort();
        self.progress.try_set(None);
    }

    fn spawn(self, work: impl Future<Output = ()> + 'static) {
        self.abort();
        let (work, handle) = abortable(work);
        self.handle.set_value(Some(handle));
        spawn_local(work.map(drop));
    }

    fn abort(self) {
        self.handle.try_with_value(|handle| handle.as_ref().map(AbortHandle::abort));
    }
}
