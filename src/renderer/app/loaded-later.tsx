import { lazy, useState, type ComponentType } from 'react';

const PRELOAD_AFTER_MS = 400;

/** Loads a view soon after the first screen. Once it is there it shows at once, while `lazy` would hold it back a moment. */
export function loadedLater<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let loaded: ComponentType<Props> = lazy(async () => ({ default: await load() }));
  setTimeout(() => void load().then((component) => (loaded = component)), PRELOAD_AFTER_MS);
  return function Later(props) {
    const [{ View }] = useState({ View: loaded });
    return <View {...props} />;
  };
}
