import { existsSync, statSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { ENCODER_FILES, KNOWN_ENCODERS, type EncoderChoice } from '../../../shared/encoders';
import type { Settings } from '../../../shared/models';
import { Problem } from '../../../shared/problem';
import { kindEntry, readEncoderSize } from '../../engine';
import { fetchFromHub } from '../../ingest/web/hub';
import { getSetting, setSetting } from '../../library/db/settings';
import type { Context } from '../runtime/context';
import { networkCalls, networkSettings } from '../sources/feeds/network';
import type { Host } from '../runtime/host';
import type { JobControl } from '../runtime/jobs';

const HUB_NAME = /^\w[\w.-]{0,95}(\/\w[\w.-]{0,95})?$/;
const NO_ENCODER = 'none';
/** A range of a large file takes longer than a feed. */
const TIMEOUT_FACTOR = 4;

const folderOf = ({ encoderFolder }: Host, name: string) =>
  isAbsolute(name) ? name : join(encoderFolder, name.replace('/', '--'));

const nameOf = (given: string) => (statSync(given, { throwIfNoEntry: false })?.isDirectory() ? resolve(given) : given);

const isHere = (host: Host, name: string) =>
  ENCODER_FILES.every((file) => existsSync(join(folderOf(host, name), file)));

/** The folder of the encoder that the analyst last chose for this library, if it is still there. */
export function encoderInUse({ library, host }: Pick<Context, 'library' | 'host'>): string | undefined {
  const name = getSetting(library, 'encoder');
  return name && isHere(host, name) ? folderOf(host, name) : undefined;
}

export function listEncoders(context: Context): EncoderChoice[] {
  const [folder, current] = [encoderInUse(context), getSetting(context.library, 'encoder')];
  const own =
    folder && !KNOWN_ENCODERS.some(({ name }) => name === current)
      ? [{ name: current!, megabytes: 0, ...readEncoderSize(folder) }]
      : [];
  return [...KNOWN_ENCODERS, ...own].map((encoder) => ({
    ...encoder,
    megabytes: isHere(context.host, encoder.name) ? 0 : encoder.megabytes,
    inUse: folder !== undefined && encoder.name === current,
  }));
}

/** Takes a folder, or a name on the hub, which is downloaded if need be. Naming it is the user's consent. */
async function obtain(context: Context, given: string, { signal, report }: JobControl): Promise<string> {
  const { host } = context;
  const name = nameOf(given);
  if (!isAbsolute(name) && !HUB_NAME.test(name)) throw new Problem('unknownEncoder', { name });
  const folder = folderOf(host, name);
  const network = {
    ...networkCalls(host),
    ...(await networkSettings(context, signal)),
    timeoutSeconds: TIMEOUT_FACTOR * host.timeoutSeconds,
  };
  const fetchFiles = (files: string[]) =>
    fetchFromHub(
      {
        hub: host.hub,
        name,
        files,
        folder,
        signal,
        onProgress: (fraction) => report({ phase: 'downloading', fraction }),
      },
      network,
    );
  // The settings come first, so that a model of another family is refused before its weights are fetched.
  if (!isAbsolute(name)) await fetchFiles(['config.json']);
  readEncoderSize(folder);
  if (!isAbsolute(name)) await fetchFiles(ENCODER_FILES);
  return name;
}

export async function useEncoder(context: Context, given: string, control: JobControl): Promise<void> {
  const name = given === NO_ENCODER ? '' : await obtain(context, given, control);
  if (name && !isHere(context.host, name))
    throw new Problem('badEncoder', { folder: name, cause: `it must hold ${ENCODER_FILES.join(', ')}` });
  setSetting(context.library, 'encoder', name);
}

/** The first encoder that a training names becomes the library's. */
export function rememberEncoder({ library }: Context, { encoder }: Settings): void {
  if (encoder && encoder !== NO_ENCODER && getSetting(library, 'encoder') === undefined)
    setSetting(library, 'encoder', nameOf(String(encoder)));
}

/** The encoder's folder for a training from nothing. Only one that the user named is downloaded. */
export async function encoderFor(
  context: Context,
  kind: string,
  settings: Settings,
  control: JobControl,
): Promise<string | undefined> {
  const { encoder: use } = kindEntry(kind);
  const named = String(settings.encoder ?? '');
  if (!use || (use === 'tried' && named === NO_ENCODER)) return undefined;
  if (use === 'tried' && !named) return encoderInUse(context);
  // A mistyped setting must not cost a download.
  const [resolved] = await context.engine.resolveSettings([{ kind, settings }]);
  if (named) return folderOf(context.host, await obtain(context, named, control));
  const name = String(resolved!.encoder);
  if (!isHere(context.host, name)) throw new Problem('encoderNotHere', { name });
  return folderOf(context.host, name);
}
