import { useEffect, useState } from 'preact/hooks';

/** The parts of the address after `#/`: the view, the thing in it, and the part of that. */
export function useRoute(): string[] {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  try {
    return hash.split('/').slice(1).map(decodeURIComponent);
  } catch {
    return [];
  }
}

export function linkTo(...parts: string[]): string {
  return `#/${parts.map(encodeURIComponent).join('/')}`;
}

/** Adds nothing to the history. The browser's own event comes too late for a key that is held down. */
export function moveTo(link: string): void {
  location.replace(link);
  dispatchEvent(new Event('hashchange'));
}
