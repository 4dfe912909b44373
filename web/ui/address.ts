// The address's hash holds the place, as `#path?name=value`, so that Back, reloading and links work.
import { useEffect, useState } from "preact/hooks";

export type Query = Readonly<Record<string, string | undefined>>;

interface Change {
  /** Makes it a step that Back undoes. */
  readonly push?: boolean;
}

/** The history's own methods fire no event. */
const CHANGED = "addresschange";

export function currentAddress(): { path: string; parameters: Query } {
  const [path = "", ...query] = location.hash.slice(1).split("?");
  return { path, parameters: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

/** A parameter that is empty or undefined is left out. */
export function hashOf(path: string, parameters: Query = {}): string {
  const query = String(
    new URLSearchParams(Object.entries(parameters).flatMap(([name, value]) => (value ? [[name, value]] : []))),
  );
  return `#${path}${query && `?${query}`}`;
}

export function setHash(hash: string, { push = false }: Change = {}): void {
  if (hash === (location.hash || "#")) return;
  if (push) history.pushState(null, "", hash);
  else history.replaceState(history.state, "", hash);
  dispatchEvent(new Event(CHANGED));
}

/** Changes these parameters in one step, and keeps the others. */
export function setParameters(changes: Query, change?: Change): void {
  const { path, parameters } = currentAddress();
  setHash(hashOf(path, { ...parameters, ...changes }), change);
}

/** A part of the address. The component is drawn again only when that part changes. */
export function useAddress<Part extends string | undefined>(read: () => Part): Part {
  const [, setPart] = useState(read);
  useEffect(() => {
    const listening = new AbortController();
    const follow = (): void => setPart(read);
    for (const event of ["hashchange", CHANGED]) addEventListener(event, follow, { signal: listening.signal });
    follow();
    return () => listening.abort();
  }, []);
  return read();
}

export function useParameter(name: string): [string | undefined, (value: string | undefined, change?: Change) => void] {
  const value = useAddress(() => currentAddress().parameters[name]);
  return [value, (next, change) => setParameters({ [name]: next }, change)];
}

/** The things that are open, as a list in one parameter: a test for one, and a way to open or close it. */
export function useOpened(name: string): [isOpen: (id: string) => boolean, toggle: (id: string) => void] {
  const [list, setList] = useParameter(name);
  const ids = list?.split(" ") ?? [];
  const isOpen = (id: string): boolean => ids.includes(id);
  return [isOpen, (id) => setList((isOpen(id) ? ids.filter((other) => other !== id) : [...ids, id]).join(" "))];
}
