"""Runs a trainer to its end, in the same way for SFT and GRPO."""

from transformers import Trainer


def fit(trainer: Trainer) -> None:
    # TRL casts a four-bit model's adapter to bfloat16, where neighbouring values near 0.01 are 6e-5 apart.
    # A step at a learning rate of 1e-6 would be rounded away.
    # Only LoRA layers cast their input to match, so a layer in `modules_to_save` keeps the model's precision.
    for name, weights in trainer.model.named_parameters():
        if "lora_" in name:
            weights.data = weights.data.float()
    trainer.train(resume_from_checkpoint=trainer.args.resume_from_checkpoint)
    trainer.save_model()
