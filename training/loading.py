"""The tokenizer, base model and records that the stages share."""

import os
from pathlib import Path
from typing import Any

import torch
from accelerate import PartialState
from datasets import Dataset, load_dataset
from transformers import AutoModelForCausalLM, AutoTokenizer, BitsAndBytesConfig, PreTrainedModel
from transformers import PreTrainedTokenizerBase as Tokenizer

from recipe import Recipe

MOST_PROCESSES = 16


def load_tokenizer(recipe: Recipe) -> Tokenizer:
    """With our chat template, which marks the replies for the loss, and that template's end token."""
    tokenizer = AutoTokenizer.from_pretrained(recipe.model.name, eos_token=recipe.model.end_token)
    tokenizer.chat_template = recipe.resolve(recipe.model.template).read_text(encoding="utf-8")
    return tokenizer


def load_for_training(recipe: Recipe) -> PreTrainedModel:
    dtype = getattr(torch, recipe.model.dtype)
    options: dict[str, Any] = {"dtype": dtype, "attn_implementation": recipe.model.attention}
    if recipe.model.four_bit:
        options["quantization_config"] = BitsAndBytesConfig(
            load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=dtype
        )
        # Quantized weights can't be moved later, so each process loads its copy onto its own GPU.
        options["device_map"] = {"": PartialState().device}
    return AutoModelForCausalLM.from_pretrained(recipe.model.name, **options)


def load_records(file: Path, column: str, tokenizer: Tokenizer, most_tokens: int) -> Dataset:
    """Drops what is too long. A trainer would cut off its end, which is where the answer is."""

    def fits(messages: list[dict[str, str]]) -> bool:
        return len(tokenizer.apply_chat_template(messages, return_dict=False)) <= most_tokens

    state = PartialState()
    with state.main_process_first():
        records = load_dataset("json", data_files=str(file), split="train", cache_dir=str(file.parent / "cache"))
        kept = records.filter(fits, input_columns=column, num_proc=min(os.cpu_count() or 1, MOST_PROCESSES))
    state.print(f"{file.name}: {len(kept)} of {len(records)} records fit {most_tokens} tokens")
    return kept
