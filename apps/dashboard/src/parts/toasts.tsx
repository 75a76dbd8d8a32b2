import type { Problem } from '@tasuki/run-contracts';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Notice } from './notice.tsx';

type Toast = Problem & { tone: 'good' | 'bad' };

const GOOD_NEWS_MS = 8_000;
let show: ((toast: Toast) => void) | undefined;

export function announce(toast: Toast): void {
  show?.(toast);
}

/** What came of each action. Bad news stays until it is dismissed. */
export function Toasts(): VNode {
  const [toasts, setToasts] = useState<Toast[]>([]);
  const dismiss = (toast: Toast): void => setToasts((all) => all.filter((other) => other !== toast));
  useEffect(() => {
    show = (toast) => {
      setToasts((all) => [...all.filter(({ message }) => message !== toast.message), toast]);
      if (toast.tone === 'good') setTimeout(() => dismiss(toast), GOOD_NEWS_MS);
    };
  }, []);
  return (
    <div class="toasts" role="status">
      {toasts.map((toast) => (
        <div class="toast" key={toast.message}>
          <Notice {...toast} />
          <button class="quiet" aria-label="Dismiss" onClick={() => dismiss(toast)}>
            ×
          </button>
        </div>
      ))}
    </div>
  );
}
