# One GPU with bf16, of 16 GB or more. The base is multilingual, Apache-2.0, and answers without a thinking block.
version: 1
base_model: Qwen/Qwen3-4B-Instruct-2507
outline_tokens: 4000
epochs: 3
learning_rate: 5.0e-5
batch_size: 2
accumulation: 4
gradient_checkpointing: true
answer_batch: 4
candidate_models: [Qwen/Qwen2.5-1.5B-Instruct]
