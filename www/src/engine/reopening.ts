import type { Handle } from "./pool";
import { retrying } from "./retry";

/** An object in a worker that is opened again, and asked again, if that worker dies. */
export function reopening<T>(open: () => Handle<T>): Handle<T> {
  let handle = open();
  let isClosed = false;
  return {
    call(name, ...args) {
      let tried: Handle<T> | undefined;
      return retrying(() => {
        // Another call that failed in the same crash may have opened the object again already.
        if (tried === handle && !isClosed) {
          handle.close();
          handle = open();
        }
        tried = handle;
        return handle.call(name, ...args);
      });
    },
    close() {
      isClosed = true;
      handle.close();
    },
  };
}
