import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge } from '../shared/bridge';
import { CALL_CHANNEL, EVENT_CHANNEL } from '../shared/channels';
import type { ServiceEvent } from '../shared/contract';

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke(CALL_CHANNEL, name, input),
  listen(listener) {
    const forward = (_: unknown, event: ServiceEvent) => listener(event);
    ipcRenderer.on(EVENT_CHANNEL, forward);
    return () => void ipcRenderer.off(EVENT_CHANNEL, forward);
  },
};

contextBridge.exposeInMainWorld('tagwire', bridge);
