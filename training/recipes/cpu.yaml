# As good as two CPU cores get in about an hour.
version: 1
base_model: HuggingFaceTB/SmolLM2-135M-Instruct
outline_tokens: 280
training_examples: 1000
validation_examples: 10
learning_rate: 1.5e-4
processes: 2
answer_batch: 32
evaluation_pages: 120
threshold_pages: 64
candidate_models: [HuggingFaceTB/SmolLM2-360M-Instruct]
comparison_pages: 30
