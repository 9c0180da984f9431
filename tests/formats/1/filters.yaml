version: 1
filters:
  validity: off
  duplicates: {similarity: 0.6}
  weights: {base: 2, level: 1, likes: 1, replies: 0.5, standings: {Harbour Master: 1}}
