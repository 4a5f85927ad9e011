import { createJSONStorage, type PersistStorage } from "zustand/middleware";
import { toast } from "../toast";

/** localStorage for zustand. A full store must not stop typing, so it is reported and the draft lives on in the page. */
export function draftStorage<State>(): PersistStorage<State> | undefined {
  return createJSONStorage<State>(() => ({
    getItem: (key) => localStorage.getItem(key),
    removeItem: (key) => localStorage.removeItem(key),
    setItem(key, value) {
      try {
        localStorage.setItem(key, value);
      } catch {
        toast("The browser has no room to keep this draft past a reload.");
      }
    },
  }));
}
