# The default: a small model on a few hundred pages, on two CPU cores.
version: 1
base_model: HuggingFaceTB/SmolLM2-135M-Instruct
outline_tokens: 280
training_examples: 200
validation_examples: 6
learning_rate: 1.5e-4
processes: 2
answer_batch: 32
evaluation_pages: 60
threshold_pages: 20
comparison_pages: 10
