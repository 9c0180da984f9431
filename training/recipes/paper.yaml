# The paper's settings, sharded over eight 24 GB GPUs. docs/benchmarks.md has the memory arithmetic.
version: 1
base_model: Qwen/Qwen2.5-14B-Instruct
outline_tokens: 4000
epochs: 3
learning_rate: 5.0e-5
loraplus_ratio: 16
accumulation: 4
processes: 8
strategy: fsdp
gradient_checkpointing: true
candidate_models: [Qwen/Qwen2.5-7B-Instruct]
