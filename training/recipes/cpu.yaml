# Enough training to measure what tuning buys, on two CPU cores.
version: 1
base_model: HuggingFaceTB/SmolLM2-135M-Instruct
outline_tokens: 280
training_examples: 560
validation_examples: 8
learning_rate: 1.5e-4
processes: 2
answer_batch: 32
evaluation_pages: 120
threshold_pages: 60
candidate_models: [HuggingFaceTB/SmolLM2-360M-Instruct]
comparison_pages: 15
