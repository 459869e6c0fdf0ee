/**
 * What makes the downloads of Electron, SQLite and TensorFlow go the way that npm's do.
 * Electron's ignores a proxy unless it is told, and none of them reads npm's own settings.
 * @param {NodeJS.ProcessEnv} env
 * @returns {NodeJS.ProcessEnv}
 */
export function downloadEnvironment(env) {
  /** @param {string} name */
  const either = (name) => env[name] || env[name.toLowerCase()];
  const plain = either('HTTP_PROXY') || env.npm_config_proxy;
  const secure = either('HTTPS_PROXY') || env.npm_config_https_proxy || plain;
  const exceptions = either('NO_PROXY') || env.npm_config_noproxy;
  return {
    // A proxy that inspects traffic signs with the firm's certificate. Node 22.19 and later know this switch.
    NODE_USE_SYSTEM_CA: env.NODE_USE_SYSTEM_CA ?? '1',
    ...(!env.NODE_EXTRA_CA_CERTS && env.npm_config_cafile && { NODE_EXTRA_CA_CERTS: env.npm_config_cafile }),
    ...(secure && { ELECTRON_GET_USE_PROXY: '1', HTTPS_PROXY: secure, HTTP_PROXY: plain || secure }),
    ...(secure && exceptions && { NO_PROXY: exceptions }),
  };
}
