"""Exported weights put back into a trainable network, so that training can go on from any models folder."""

from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from vision.training.fitting.loop import DEVICE, Task

_KERNEL_SPREAD = 0.1
"""About that of trained kernels. Before a normalisation, it sets only how fast they learn."""


class _Unfolder:
    """Export folds each normalisation into its convolution. A forward pass, hooked, parts them again."""

    def __init__(self, graph: onnx.GraphProto) -> None:
        self.weights = {w.name: torch.tensor(onnx.numpy_helper.to_array(w)) for w in graph.initializer}
        self._layers = (node for node in graph.node if node.op_type in ("Conv", "MatMul", "Gemm"))
        self._gain = self._bias = torch.empty(0)

    def fill(self, layer: nn.Module, inputs: tuple[Tensor]) -> None:
        if isinstance(layer, nn.BatchNorm2d):
            spread, mean = torch.var_mean(inputs[0], (0, 2, 3))
            layer.running_mean.copy_(mean)
            layer.running_var.copy_(spread)
            layer.weight.copy_(self._gain * (spread + layer.eps).sqrt())
            layer.bias.copy_(self._bias + self._gain * mean)
        elif isinstance(layer, nn.Conv2d | nn.Linear):
            node = next(self._layers)
            kernel, *bias = (self.weights[name].to(DEVICE) for name in node.input[1:])
            if layer.bias is not None:
                layer.bias.copy_(bias[0])
            elif bias:
                self._gain, self._bias = kernel.flatten(1).std(1) / _KERNEL_SPREAD + 1e-9, bias[0]
                kernel = kernel / self._gain[:, None, None, None]
            layer.weight.copy_(kernel.T if node.op_type == "MatMul" else kernel)


def restore(task: Task, path: Path) -> None:
    unfolder, network = _Unfolder(onnx.load(path).graph), task.network.to(DEVICE).eval()
    named = {name.removeprefix("network."): weights for name, weights in unfolder.weights.items()}
    network.load_state_dict(named, strict=False)
    hooks = [layer.register_forward_pre_hook(unfolder.fill) for layer in network.modules()]
    with torch.no_grad():
        task.step(np.random.default_rng(0), task.forward)
    for hook in hooks:
        hook.remove()


def blend(before: Path, after: Path, share: float, out: Path) -> None:
    """Weights `share` of the way from a network to what training made of it, which forget less."""
    model = onnx.load(after)
    for old, new in zip(onnx.load(before).graph.initializer, model.graph.initializer, strict=True):
        start, end = map(onnx.numpy_helper.to_array, (old, new))
        new.CopyFrom(onnx.numpy_helper.from_array(end + (1 - share) * (start - end), new.name))
    onnx.save(model, out)
