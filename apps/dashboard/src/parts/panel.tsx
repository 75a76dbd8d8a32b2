import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { moveTo } from '../route.ts';
import { Status } from './status.tsx';

interface PanelProps {
  title: string;
  state?: string;
  /** Where closing it leads. */
  back: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** The details of what is selected, beside the list that it is in. */
export function Panel({ title, state, back, actions, children }: PanelProps): VNode {
  useEffect(() => {
    const closeOnEscape = ({ key }: KeyboardEvent): void => {
      if (key === 'Escape') moveTo(back);
    };
    addEventListener('keydown', closeOnEscape);
    return () => removeEventListener('keydown', closeOnEscape);
  }, [back]);
  return (
    <aside class="card panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {state && <Status state={state} />}
        {actions}
        <a class="close" href={back} aria-label="Close" title="Close (Esc)">
          ×
        </a>
      </header>
      {children}
    </aside>
  );
}

/** Named values in a row. Those with no value are left out. */
export function Facts({ of }: { of: Record<string, ComponentChildren> }): VNode {
  const facts = Object.entries(of).filter(([, value]) => value);
  return (
    <dl class="facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
