import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

const NEXT: Record<string, string> = { auto: 'light', light: 'dark', dark: 'auto' };

export function ThemeSwitch(): VNode {
  const [theme, setTheme] = useState(localStorage.getItem('theme') ?? 'auto');
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    localStorage.setItem('theme', theme);
  }, [theme]);
  return (
    <button class="quiet theme" onClick={() => setTheme(NEXT[theme] ?? 'auto')}>
      Theme: {theme}
    </button>
  );
}
