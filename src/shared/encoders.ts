export const ENCODER_FILES = ['config.json', 'tokenizer.json', 'model.safetensors'];

export interface EncoderSize {
  layers: number;
  width: number;
}

/** How many of an encoder's lower layers are left as they came. */
export const FREEZINGS = ['none', 'half', 'all'] as const;
export type Freezing = (typeof FREEZINGS)[number];

export const MINI_LM = 'sentence-transformers/all-MiniLM-L6-v2';
export const MULTILINGUAL = 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2';
export const BERT = 'google-bert/bert-base-uncased';
export const ROBERTA = 'FacebookAI/roberta-base';

/** The encoders that the app offers, by their names on the Hugging Face hub. Any other of their families may be named. */
export const KNOWN_ENCODERS = [
  { name: MINI_LM, layers: 6, width: 384, megabytes: 91 },
  { name: MULTILINGUAL, layers: 12, width: 384, megabytes: 480 },
  { name: BERT, layers: 12, width: 768, megabytes: 441 },
  { name: ROBERTA, layers: 12, width: 768, megabytes: 500 },
];

export interface EncoderChoice extends EncoderSize {
  /** A name on the hub, or a folder. */
  name: string;
  /** Still to be downloaded. 0 if it is on this computer. */
  megabytes: number;
  /** Whether `auto` and the review queue try it in this library. */
  inUse: boolean;
}

export type EncoderTimes = Record<string, Record<Freezing, number>>;
