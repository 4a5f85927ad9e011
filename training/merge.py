"""Folds an adapter into the unquantized base model, which gives a folder that a server can load."""

from peft import PeftModel
from transformers import AutoModelForCausalLM

from loading import load_tokenizer
from recipe import Recipe, argument_parser, load_recipe


def merge(recipe: Recipe, adapter: str) -> None:
    base = AutoModelForCausalLM.from_pretrained(recipe.model.name, dtype=recipe.model.dtype)
    model = PeftModel.from_pretrained(base, str(recipe.out / adapter)).merge_and_unload()
    tokenizer = load_tokenizer(recipe)
    model.generation_config.eos_token_id = tokenizer.eos_token_id
    # Not every server knows the tags that mark the replies for the loss. The text renders the same without them.
    for tag in ("{%- generation -%}", "{%- endgeneration -%}"):
        tokenizer.chat_template = tokenizer.chat_template.replace(tag, "")
    folder = recipe.out / f"{adapter}-merged"
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    print(f"Wrote {folder}")


if __name__ == "__main__":
    parser = argument_parser(__doc__)
    parser.add_argument("--adapter", choices=["sft", "grpo", "tools"], help="which one (default: the last trained)")
    arguments = parser.parse_args()
    loaded = load_recipe(arguments.config, arguments.out)
    merge(loaded, arguments.adapter or loaded.last_adapter)
