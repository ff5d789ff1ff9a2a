/** Runs in the page. Keeps its requests from the worker, in `self.held`, until `self.release` is called. */
export function holdRequests() {
  const post = Worker.prototype.postMessage;
  self.held = [];
  Worker.prototype.postMessage = function (...message) {
    self.held.push(() => post.apply(this, message));
  };
  self.release = () => {
    Worker.prototype.postMessage = post;
    self.held.forEach((send) => send());
  };
}
