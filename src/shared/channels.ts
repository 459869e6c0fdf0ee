/** Electron's IPC channels between the preload and the main process. */
export const CALL_CHANNEL = 'tagwire:call';
export const EVENT_CHANNEL = 'tagwire:event';
export const DROP_CHANNEL = 'tagwire:drop';
