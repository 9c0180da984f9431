# As good as two CPU cores get in about an hour.
version: 1
base_model: HuggingFaceTB/SmolLM2-135M-Instruct
outline_tokens: 280
training_examples: 1100
validation_examples: 10
learning_rate: 1.0e-4
accumulation: 1
processes: 2
evaluation_pages: 120
threshold_pages: 60
candidate_models: [HuggingFaceTB/SmolLM2-360M-Instruct]
comparison_pages: 15
