# Corrections that kb port makes to published mappings, by the target library and then the source API.
# Each was found by running both frameworks, PyTorch 2.13 and Paddle 3.0.0.
#
#   target_api  The correction applies only to a mapping that names this target.
#   params      Changes to rows of its table, by the source's parameter or else the target's.
#   examples    Pairs of before and after, in place of its own. A closing comment leaves the rewrite to the user.
#   category    In place of its own. With composite, an example replaces the whole call.
#   instead     Another target, with the same parameters.
#   caveat      How the two differ. Every use gets it as a step to take by hand.
paddle:
  torch.nn.Module.modules:
    target_api: paddle.nn.Layer.sublayers
    params:
      include_self: {action: set-value, value: "True", note: "Pass True, since modules() includes the module itself."}
  torch.nn.functional.smooth_l1_loss:
    target_api: paddle.nn.functional.smooth_l1_loss
    params:
      size_average: &reduction {action: unsupported, target: reduction, note: Write the reduction that it stands for.}
      reduce: *reduction
      beta: {action: unsupported, note: "Pass it as delta, and divide the loss by it. For 0, call l1_loss."}
  torch.float_power:
    target_api: null
    examples:
      - ["torch.float_power(x, y)", "paddle.pow(x.cast('float64'), y.cast('float64'))  # for two real tensors"]
  torch.Tensor.float_power:
    target_api: null
    examples:
      - ["x.float_power(y)", "x.cast('float64').pow(y.cast('float64'))  # for two real tensors"]
  torch.signal.windows.exponential:
    target_api: paddle.audio.functional.get_window
    category: composite
    examples:
      - - torch.signal.windows.exponential(m, tau=t)
        - paddle.audio.functional.get_window(('exponential', None, t), m, fftbins=False, dtype='float32')
      - - torch.signal.windows.exponential(m, tau=t, sym=False)
        - paddle.audio.functional.get_window(('exponential', None, t), m, fftbins=True, dtype='float32')
  torch.optim.Optimizer.zero_grad:
    target_api: null
    category: composite
    examples: [["optimizer.zero_grad()", "optimizer.clear_grad(set_to_zero=False)"]]
  torch.nn.Module.to:
    target_api: paddle.nn.Layer.to
    category: composite
    examples: [["model.to('cpu')", "model.to('cpu')"]]
  # Paddle's view fails where the tensor or its gradient is not contiguous.
  torch.Tensor.view: {target_api: paddle.Tensor.view, instead: paddle.Tensor.reshape}
  torch.Tensor.size:
    target_api: paddle.Tensor.shape
    category: composite
    examples: [["x.size(n)", "x.shape[n]"], ["x.size()", "x.shape"]]

  # The documents' examples hold for one number of dimensions.
  torch.Tensor.mT:
    target_api: null
    examples: [["x.mT", "x.moveaxis(-1, -2)"]]
  torch.Tensor.mH:
    target_api: null
    examples: [["x.mH", "x.moveaxis(-1, -2).conj()"]]
  torch.Tensor.transpose:
    target_api: paddle.Tensor.transpose
    category: composite
    examples: [["x.transpose(a, b)", "x.moveaxis([a, b], [b, a])"]]
  torch.transpose:
    target_api: paddle.transpose
    category: composite
    examples: [["torch.transpose(x, a, b)", "paddle.moveaxis(x, [a, b], [b, a])"]]

  # Given a number, these make a tensor of that size.
  torch.FloatTensor:
    target_api: paddle.to_tensor
    category: composite
    examples: [["torch.FloatTensor([a])", "paddle.to_tensor([a], dtype='float32', place='cpu')"]]
  torch.DoubleTensor:
    target_api: paddle.to_tensor
    category: composite
    examples: [["torch.DoubleTensor([a])", "paddle.to_tensor([a], dtype='float64', place='cpu')"]]
  torch.IntTensor:
    target_api: paddle.to_tensor
    category: composite
    examples: [["torch.IntTensor([a])", "paddle.to_tensor([a], dtype='int32', place='cpu')"]]
  torch.LongTensor:
    target_api: paddle.to_tensor
    category: composite
    examples: [["torch.LongTensor([a])", "paddle.to_tensor([a], dtype='int64', place='cpu')"]]

  # Paddle 3.0.0 does not have these names.
  torch.float: {target_api: paddle.float, category: composite, examples: [[torch.float, paddle.float32]]}
  torch.double: {target_api: paddle.double, category: composite, examples: [[torch.double, paddle.float64]]}
  torch.half: {target_api: paddle.half, category: composite, examples: [[torch.half, paddle.float16]]}
  torch.int: {target_api: paddle.int, category: composite, examples: [[torch.int, paddle.int32]]}
  torch.long: {target_api: paddle.long, category: composite, examples: [[torch.long, paddle.int64]]}

  torch.nn.Transformer:
    target_api: paddle.nn.Transformer
    caveat: &batch Paddle takes the batch in the first dimension. PyTorch does so only with batch_first=True.
  torch.nn.TransformerEncoderLayer: {target_api: paddle.nn.TransformerEncoderLayer, caveat: *batch}
  torch.nn.TransformerDecoderLayer: {target_api: paddle.nn.TransformerDecoderLayer, caveat: *batch}
