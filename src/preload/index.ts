import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Bridge, WindowEvent } from '../shared/bridge';
import { CALL_CHANNEL, DROP_CHANNEL, EVENT_CHANNEL } from '../shared/channels';

const bridge: Bridge = {
  call: (name, input) => ipcRenderer.invoke(CALL_CHANNEL, name, input),
  async acceptDrop(files) {
    // A file that the page made up has no path.
    const paths = files.map((file) => webUtils.getPathForFile(file)).filter(Boolean);
    await ipcRenderer.invoke(DROP_CHANNEL, paths);
    return paths;
  },
  listen(listener) {
    const forward = (_: unknown, event: WindowEvent) => listener(event);
    ipcRenderer.on(EVENT_CHANNEL, forward);
    return () => void ipcRenderer.off(EVENT_CHANNEL, forward);
  },
};

contextBridge.exposeInMainWorld('tagwire', bridge);
