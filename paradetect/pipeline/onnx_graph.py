"""Write the layers of a DeBERTa-v3 or a BERT as an ONNX graph, in full precision or in eight bits.

The graph takes rows of one length, so it needs no padding and no mask. In eight bits each token is scaled by its own
largest number. One scale for a whole batch would be set by a few outlying tokens, round the others three times as
coarsely, and make a pair's score depend on its company.
"""

from typing import Any, NamedTuple

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from ..modeling.lean_deberta import LeanLayers

_RUNTIME_OPERATORS = {"FusedMatMul", "MatMulIntegerToFloat"}
# In a model as wide as this, a few of the feed-forward's outputs have one weight so large that eight bits would round
# their other weights to nothing.
_OUTLYING_WIDTH, _OUTLYING_OUTPUTS = 768, 16
_ZERO = np.uint8(128)
# GELU gives nothing below minus this.
_GELU_FLOOR = 0.17


class _Operand(NamedTuple):
    """A multiplication's input. In eight bits it is also there rounded, with the step of each token."""

    exact: str
    rounded: str = ""
    steps: str = ""


class _Graph:
    """Collects nodes. A value is known by its name, and any other input becomes a constant."""

    def __init__(self, width: int, heads: int, int8: bool) -> None:
        self.width, self.heads, self.head_width, self.int8 = width, heads, width // heads, int8
        self.exact_outputs = _OUTLYING_OUTPUTS if width >= _OUTLYING_WIDTH else 0
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.rows = self.add("Shape", "hidden", start=0, end=1)
        self.length = self.add("Shape", "hidden", start=1, end=2)
        self.by_head_and_row = self.shape(heads, self.rows, self.length, -1)

    def add(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        output = f"value{len(self.nodes)}"
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        domain = "com.microsoft" if operator in _RUNTIME_OPERATORS else None
        self.nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def _constant(self, value: Any) -> str:
        name = f"constant{len(self.constants)}"
        array = value.numpy() if isinstance(value, Tensor) else np.asarray(value)
        self.constants.append(numpy_helper.from_array(array, name))
        return name

    def shape(self, *sizes: str | int) -> str:
        return self.add("Concat", *(size if isinstance(size, str) else [size] for size in sizes), axis=0)

    def operand(self, tokens: str, floor: float | None = None) -> _Operand:
        """`tokens` is (tokens, features). To know that no number is below `-floor` saves a pass over them."""
        if not self.int8:
            return _Operand(tokens)
        if floor is None:
            largest = self.add("ReduceMax", self.add("Abs", tokens), [1])
        else:
            largest = self.add("Max", self.add("ReduceMax", tokens, [1]), np.float32(floor))
        steps = self.add("Div", largest, np.float32(127))
        zeros = self.add("Expand", _ZERO, self.add("Shape", tokens, end=1))
        rounded = self.add("QuantizeLinear", tokens, self.add("Reshape", steps, [-1]), zeros, axis=0)
        return _Operand(tokens, rounded, steps)

    def linear(self, tokens: _Operand, weight: Tensor, bias: Tensor, exact_outputs: int = 0) -> str:
        """The `exact_outputs` with the largest weights stay in full precision."""
        if not self.int8:
            return self.add("Add", self.add("MatMul", tokens.exact, weight.T), bias)
        outlying = weight.abs().amax(dim=1).topk(min(exact_outputs, len(weight))).indices
        rounded_weight, weight_steps = _in_eight_bits(weight.index_fill(0, outlying, 0))
        product = self.add("MatMulIntegerToFloat", tokens.rounded, rounded_weight.T, np.float32(1), weight_steps, _ZERO)
        product = self.add("Mul", product, tokens.steps)
        if exact_outputs:
            places = torch.eye(len(weight))[outlying]
            product = self.add("Gemm", self.add("MatMul", tokens.exact, weight[outlying].T), places, product)
        return self.add("Add", product, bias)

    def project(self, tokens: str, linears: list[nn.Linear], query_scale: float) -> list[str]:
        """The queries, keys and values, each (heads, tokens, head width)."""
        operand, projections = self.operand(tokens), []
        for linear, scale in zip(linears, (query_scale, 1, 1), strict=True):
            projected = self.linear(operand, linear.weight * scale, linear.bias * scale)
            by_head = self.add("Reshape", projected, [-1, self.heads, self.head_width])
            projections.append(self.add("Transpose", by_head, perm=[1, 0, 2]))
        return projections

    def attend(self, projections: list[str], bias: str | None = None) -> str:
        """(heads, rows, length, head width)."""
        queries, keys, values = (self.add("Reshape", part, self.by_head_and_row) for part in projections)
        scores = self.add("FusedMatMul", queries, keys, transB=1)
        return self.add("MatMul", self.add("Softmax", self.add("Add", scores, bias) if bias else scores), values)

    def against_positions(self, tokens: str, positions: Tensor) -> str:
        """(heads, rows, length, length): each token against the vector of its offset to each other token.

        `positions` has a vector for every offset. The shifted view is that of `lean_deberta._by_offset`.
        """
        table = positions.view(-1, self.heads, self.head_width).transpose(0, 1)
        past_zero = [len(positions) // 2 + 1]
        needed = self.add("Slice", table, *(self.add(way, past_zero, self.length) for way in ("Sub", "Add")), [1])
        scores = self.add("FusedMatMul", tokens, needed, transB=1)
        flat = self.add("Reshape", scores, self.shape(self.heads, self.rows, -1))
        shifted = self.add("Slice", flat, self.add("Sub", self.length, [1]), [-1], [2])
        return self.add("Slice", self.add("Reshape", shifted, self.by_head_and_row), [0], self.length, [3])

    def finish_layer(self, layer: Any, context: str, tokens: str) -> str:
        by_head = self.add("Reshape", context, [self.heads, -1, self.head_width])
        context = self.add("Reshape", self.add("Transpose", by_head, perm=[1, 0, 2]), [-1, self.width])
        tokens = self._add_and_norm(layer.attention.output, self.operand(context), tokens)
        inner = self.linear(self.operand(tokens), layer.intermediate.dense.weight, layer.intermediate.dense.bias)
        activated = self.operand(self.add("Gelu", inner), _GELU_FLOOR)
        return self._add_and_norm(layer.output, activated, tokens, self.exact_outputs)

    def _add_and_norm(self, block: Any, inputs: _Operand, residual: str, exact_outputs: int = 0) -> str:
        total = self.add("Add", self.linear(inputs, block.dense.weight, block.dense.bias, exact_outputs), residual)
        norm = block.LayerNorm
        return self.add("LayerNormalization", total, norm.weight, norm.bias, epsilon=norm.eps)

    def serialized(self, tokens: str) -> bytes:
        output = self.add("Reshape", tokens, self.shape(self.rows, -1, self.width))
        source = helper.make_tensor_value_info("hidden", TensorProto.FLOAT, ["rows", "length", self.width])
        result = helper.make_tensor_value_info(output, TensorProto.FLOAT, None)
        graph = helper.make_graph(self.nodes, "layers", [source], [result], self.constants)
        operators = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=9).SerializeToString()


def _in_eight_bits(weight: Tensor) -> tuple[Tensor, Tensor]:
    """The rounded weights, and the step of each output.

    A processor without VNNI adds the products of two neighbouring inputs in sixteen bits. That cannot overflow if
    each such pair of weights adds up to at most 128, which costs less precision than to give up a whole bit.
    """
    pair_sums = weight.unflatten(1, (-1, 2)).sum(dim=2)
    steps = torch.maximum(weight.abs().amax(dim=1), pair_sums.abs().amax(dim=1)).clamp(min=1e-12) / 127
    return (weight / steps[:, None]).round().to(torch.int8), steps


@torch.no_grad()
def deberta_graph(layers: LeanLayers, int8: bool) -> bytes:
    """What the frozen `layers` compute: (rows, length, width) in, the first token's (rows, 1, width) out."""
    assert layers.position_keys is not None and layers.position_queries is not None
    graph = _Graph(layers.encoder.rel_embeddings.embedding_dim, layers.heads, int8)
    scale = (3 * graph.head_width) ** -0.5
    tokens = graph.add("Reshape", "hidden", [-1, graph.width])
    for depth, layer in enumerate(layers.encoder.layer):
        attention = layer.attention.self
        queries, keys, values = graph.project(
            tokens, [attention.query_proj, attention.key_proj, attention.value_proj], scale
        )
        to_position = graph.against_positions(queries, layers.position_keys[depth][layers.buckets.flip(0)])
        from_position = graph.against_positions(keys, layers.position_queries[depth][layers.buckets] * scale)
        bias = graph.add("Add", to_position, graph.add("Transpose", from_position, perm=[0, 1, 3, 2]))
        context = graph.attend([queries, keys, values], bias)
        if depth == len(layers.encoder.layer) - 1:
            context = graph.add("Slice", context, [0], [1], [2])
            by_row = graph.add("Reshape", tokens, graph.shape(graph.rows, -1, graph.width))
            tokens = graph.add("Gather", by_row, 0, axis=1)
        tokens = graph.finish_layer(layer, context, tokens)
    return graph.serialized(tokens)


@torch.no_grad()
def bert_graph(model: Any) -> bytes:
    """A BERT's layers in eight bits: (rows, length, width) in and out."""
    graph = _Graph(model.config.hidden_size, model.config.num_attention_heads, int8=True)
    tokens = graph.add("Reshape", "hidden", [-1, graph.width])
    for layer in model.encoder.layer:
        attention = layer.attention.self
        projections = graph.project(tokens, [attention.query, attention.key, attention.value], graph.head_width**-0.5)
        tokens = graph.finish_layer(layer, graph.attend(projections), tokens)
    return graph.serialized(tokens)
