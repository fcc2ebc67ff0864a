# A one-class YOLO with a single stride-8 head. Marks are small and photos are rescaled to suit it,
# so it needs no deep pyramid; plain convolutions with ReLU are the fastest on a CPU.
nc: 1
reg_max: 1
activation: torch.nn.ReLU()
backbone:
  - [-1, 1, Conv, [16, 4, 2, 1]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Conv, [48, 3, 2]]
  - [-1, 1, Bottleneck, [48, True, 1, [3, 3], 1.0]]
  - [-1, 1, Conv, [80, 3, 2]]
  - [-1, 1, Bottleneck, [80, True, 1, [3, 3], 1.0]]
  - [-1, 1, Bottleneck, [80, True, 1, [3, 3], 0.6]]
head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 3], 1, Concat, [1]]
  - [-1, 1, Conv, [32, 1, 1]]
  - [[-1], 1, Detect, [nc]]
