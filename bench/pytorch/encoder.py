"""The `transformers` reference, as the peer of `npm run bench -- encoder`.

Usage: encoder.py RACE_FILE THREADS
"""

import json
import sys
import time

import torch
from transformers import AutoModel, PreTrainedTokenizerFast


def main(race_file: str, threads: str) -> None:
    torch.set_num_threads(int(threads))
    with open(race_file, encoding="utf-8") as file:
        race = json.load(file)
    model = AutoModel.from_pretrained(race["folder"]).eval()
    tokenizer = PreTrainedTokenizerFast(tokenizer_file=f"{race['folder']}/tokenizer.json")
    tokenizer.pad_token_id = model.config.pad_token_id
    batches = [tokenizer(texts, truncation=True, max_length=race["maxPieces"], padding=True, return_tensors="pt") for texts in race["batches"]]

    with torch.inference_mode():
        states = model(**batches[0]).last_hidden_state[batches[0]["attention_mask"].bool()]
        began = time.perf_counter()
        for batch in batches:
            model(**batch)
        seconds = time.perf_counter() - began

    pieces = [ids[mask.bool()].tolist() for batch in batches for ids, mask in zip(batch["input_ids"], batch["attention_mask"])]
    print(json.dumps({"speed": len(pieces) / seconds, "pieces": pieces, "states": states.flatten().tolist()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
