"""The paper's GRU layer. `nn.GRU` cannot stand in: its candidate state is fixed to tanh."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence


class ReluGruLayer(nn.Module):
    """One layer of

    z = sigmoid(Wz x + Uz h)
    r = sigmoid(Wr x + Ur h)
    candidate = relu(r * (U h) + W x)
    h' = z * h + (1 - z) * candidate

    `input` stacks Wz, Wr and W, and `recurrent` stacks Uz, Ur and U.
    """

    def __init__(self, input_size: int, num_cells: int, use_bias: bool) -> None:
        super().__init__()
        self.num_cells = num_cells
        self.input = nn.Linear(input_size, 3 * num_cells, bias=use_bias)
        self.recurrent = nn.Linear(num_cells, 3 * num_cells, bias=False)

    def step(self, projected: Tensor, state: Tensor) -> Tensor:
        """The next state, from `self.input(x)` and the last state."""
        sizes = [2 * self.num_cells, self.num_cells]
        gates_x, candidate_x = projected.split(sizes, dim=-1)
        gates_h, candidate_h = self.recurrent(state).split(sizes, dim=-1)
        # Under autocast the state keeps its own precision: bf16 would round a long memory's updates away.
        update, reset = torch.sigmoid((gates_x + gates_h).to(state.dtype)).chunk(2, dim=-1)
        candidate = torch.relu(reset * candidate_h + candidate_x)
        return torch.lerp(candidate, state, update)

    def forward(self, inputs: PackedSequence, state: Tensor | None = None) -> tuple[PackedSequence, Tensor]:
        """Every step's state, and each sequence's last one. Packing means that padding is never read."""
        sizes = inputs.batch_sizes.tolist()
        if state is None:
            state = self.recurrent.weight.new_zeros(sizes[0], self.num_cells)
        elif inputs.sorted_indices is not None:
            state = state[inputs.sorted_indices]
        steps, finished = [], []
        for projected in self.input(inputs.data).split(sizes):
            if len(projected) < len(state):
                state, ended = state.split([len(projected), len(state) - len(projected)])
                finished.append(ended)
            state = self.step(projected, state)
            steps.append(state)
        last = torch.cat([state, *reversed(finished)])
        if inputs.unsorted_indices is not None:
            last = last[inputs.unsorted_indices]
        return inputs._replace(data=torch.cat(steps)), last
