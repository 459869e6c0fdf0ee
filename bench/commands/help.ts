// The help of options that several commands take.
export const DATA = 'a folder of corpora, each a folder with train.jsonl.gz, test.jsonl.gz and perhaps valid.jsonl.gz';
export const PYTHON =
  'a Python that has PyTorch and transformers (default: an environment made in bench/pytorch/.venv)';
export const KEEP = 'keeps the large libraries in this folder, where the other of import and desk finds them';
