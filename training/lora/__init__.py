"""LoRA+ training under torchrun: in one process or many, on one machine or several."""
