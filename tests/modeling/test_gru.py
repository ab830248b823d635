import math

import pytest
import torch
from torch.nn.utils.rnn import pack_sequence

from paradetect import GruConfig, InputError
from paradetect.modeling.gru_cell import ReluGruLayer
from paradetect.modeling.translation import reverse_words, sampled_softmax_loss
from paradetect.training.translation_metrics import encode_translations
from tests import tiny

LN3 = math.log(3)  # sigmoid(ln 3) = 3/4


def test_the_cell_follows_the_papers_equations():
    layer = ReluGruLayer(input_size=1, num_cells=2, use_bias=False)
    with torch.no_grad():
        # Rows: Wz, Wr, W, two cells each; then Uz, Ur, U.
        layer.input.weight.copy_(torch.tensor([[LN3], [0], [0], [-LN3], [2], [-1]]))
        layer.recurrent.weight.copy_(torch.tensor([[-4 * LN3, 0], [0, 0], [0, 0], [4 * LN3, 0], [4, 0], [8, 0]]))
    steps, last = layer(pack_sequence([torch.ones(2, 1)]))
    # Step 1, h = (0, 0): z = (3/4, 1/2); candidate = relu(2, -1) = (2, 0); h = (1/4 * 2, 0).
    # Step 2, h = (1/2, 0): z = (1/4, 1/2); r = (1/2, 3/4); Uh = (2, 4);
    #   candidate = relu(1 + 2, 3 - 1) = (3, 2); h = (1/8 + 9/4, 0 + 1).
    torch.testing.assert_close(steps.data, torch.tensor([[0.5, 0], [2.375, 1]]))
    torch.testing.assert_close(last, torch.tensor([[2.375, 1]]))


@pytest.mark.parametrize("layers", [1, 2, 4])
def test_the_context_is_every_layers_last_state(layers):
    model, tokenizer = tiny.translator(num_hidden_layers=layers)
    inputs = tokenizer("the cat sees the dog", return_tensors="pt")
    states = [torch.zeros(1, 12)] * layers
    for vector in model.encoder.embeddings(inputs["input_ids"]).unbind(dim=1):
        for depth, layer in enumerate(model.encoder.layers):
            vector = states[depth] = layer.step(layer.input(vector), states[depth])
    torch.testing.assert_close(model.encoder(**inputs).pooler_output, torch.cat(states, dim=-1))


@pytest.mark.parametrize("side", ["left", "right"])
def test_padding_does_not_change_the_context(side):
    model, tokenizer = tiny.translator()
    texts = ["cat", "the big dog sees the small red bird", "red house"]
    padded = model.encoder(
        **tokenizer(texts, padding="max_length", max_length=20, padding_side=side, return_tensors="pt")
    )
    alone = [model.encoder(**tokenizer(text, return_tensors="pt")).pooler_output for text in texts]
    torch.testing.assert_close(padded.pooler_output, torch.cat(alone))


@pytest.mark.parametrize("layers", [0, 5])
def test_layers_are_one_to_four(layers):
    with pytest.raises(InputError, match="1 to 4"):
        GruConfig(num_hidden_layers=layers)


def test_only_the_words_are_reversed():
    ids = torch.tensor([[5, 6, 7, 2, 0], [8, 2, 0, 0, 0], [4, 5, 6, 7, 8]])
    assert reverse_words(ids, ids > 2).tolist() == [[7, 6, 5, 2, 0], [8, 2, 0, 0, 0], [8, 7, 6, 5, 4]]


def test_the_loss_is_the_reversed_outputs_cross_entropy_plus_the_context_penalty():
    model, tokenizer = tiny.translator(context_penalty=0.5)
    batch = encode_translations(tokenizer, [("the cat", "le chat")])
    output = model(**batch)
    le, chat, eos = batch.pop("labels")[0].tolist()
    logits = model(**batch, decoder_input_ids=torch.tensor([[model.config.decoder_start_token_id, chat, le]])).logits
    cross_entropy = torch.nn.functional.cross_entropy(logits[0], torch.tensor([chat, le, eos]))
    context = model.encoder(**batch).pooler_output
    torch.testing.assert_close(output.loss, cross_entropy + 0.5 * context.square().sum())


def test_sampled_softmax_learns_the_true_distribution():
    torch.manual_seed(0)
    output, truth = torch.nn.Linear(1, 40), torch.linspace(2, 1, 40) / 60
    optimizer = torch.optim.Adam(output.parameters(), lr=0.005)
    for _ in range(1500):
        optimizer.zero_grad()
        sampled_softmax_loss(torch.zeros(256, 1), truth.multinomial(256, replacement=True), output, 20).backward()
        optimizer.step()
    # Without the correction for how words are drawn, the first word would get a fraction of its due.
    torch.testing.assert_close(output.bias.softmax(dim=0), truth, rtol=0.3, atol=0)


def test_sampled_softmax_touches_only_the_sampled_words():
    output = torch.nn.Linear(8, 2000)
    sampled_softmax_loss(torch.randn(32, 8), torch.randint(2000, (32,)), output, 50).backward()
    assert 32 < output.weight.grad.any(dim=1).sum() <= 32 + 50
