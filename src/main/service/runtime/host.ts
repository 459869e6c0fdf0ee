import type { ViaChromium } from '../../../shared/network';
import type { Keychain } from '../../library/passwords/keychain';

/** What the app and the command line each do their own way. */
export interface Host {
  /** The folder that holds the built entries. */
  programFolder: string;
  /** The folder that holds the starter models. Without one, a new library gets none. */
  starterFolder?: string;
  /** Where downloaded encoders are kept, for all libraries, and where they come from. */
  encoderFolder: string;
  hub: string;
  /** The proxy's address for a request, or nothing to go direct. */
  proxyFor(url: string): string | Promise<string>;
  /** Only the app has Chromium, which signs in to more kinds of proxy. */
  viaChromium?: ViaChromium;
  printPdf(htmlFile: string, pdfFile: string): Promise<void>;
  openKeychain(): Keychain;
  /** For each request to the network or the keychain. */
  timeoutSeconds: number;
}
