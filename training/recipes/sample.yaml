# Just enough training to watch every stage work, on two CPU cores.
version: 1
base_model: HuggingFaceTB/SmolLM2-135M-Instruct
outline_tokens: 280
training_examples: 60
validation_examples: 2
epochs: 1.25
learning_rate: 1.5e-4
processes: 2
evaluation_pages: 10
threshold_pages: 3
comparison_pages: 3
