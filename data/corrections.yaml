# Corrections that kb port makes to published mappings, by the target library and then the source API.
# Each was found by running both frameworks, PyTorch 2.13 and Paddle 3.0.0.
#
#   target_api  The correction applies only to a mapping that names this target.
#   params      Changes to rows of its table, by the source's parameter or else the target's. kb map shows each
#               note. With `when`, a pattern, the note is also a step to take by hand for each call whose arguments
#               match it, written as "name=value, name=value".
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
  torch.nn.functional.cross_entropy:
    target_api: paddle.nn.functional.cross_entropy
    params: &cross_entropy
      axis: {action: set-value, value: "1", note: "Pass 1, where PyTorch has the classes. For 1-D input, pass 0."}
      ignore_index:
        when: ^(?!.*reduction='(sum|none)').*ignore_index=\D
        note: >-
          If it is negative, as the default of -100 is, and there is no weight, Paddle's mean counts the ignored labels
          too. Where labels hold it, pass reduction='sum' and divide by the number of other labels.
      label_smoothing:
        when: label_smoothing=(?!0(\.0)?(,|$))
        note: Paddle's loss is the same only for 2-D input with no weight and no ignored labels.
      soft_label: {note: Pass True if the target holds probabilities.}
  torch.nn.CrossEntropyLoss: {target_api: paddle.nn.CrossEntropyLoss, params: *cross_entropy}
  torch.nn.functional.nll_loss:
    target_api: paddle.nn.functional.nll_loss
    params: &nll_loss
      ignore_index: {note: "Paddle 3.0.0 can crash on 3-D input where this is one of the classes."}
  torch.nn.NLLLoss: {target_api: paddle.nn.NLLLoss, params: *nll_loss}
  torch.nn.Module.load_state_dict:
    target_api: paddle.nn.Layer.set_state_dict
    params:
      strict:
        when: strict=(?!False)
        note: Paddle does not raise for missing or unexpected keys. Test the two lists that it returns.
  torch.utils.data.RandomSampler:
    target_api: paddle.io.RandomSampler
    params:
      num_samples:
        when: num_samples=[^,]*(\d{9}|\*\*|e\+|maxsize)
        note: Paddle draws all the samples at once, so a huge number runs out of memory.
  torch.nn.Embedding:
    target_api: paddle.nn.Embedding
    params:
      weight_attr: {note: "The initial weights differ. For PyTorch's, pass paddle.nn.initializer.Normal()."}
  torch.nn.Linear:
    target_api: paddle.nn.Linear
    params:
      weight_attr: {note: "The initial weights differ, and Paddle's weight is transposed: [in_features, out_features]."}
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
  torch.short: {target_api: paddle.short, category: composite, examples: [[torch.short, paddle.int16]]}
  torch.cfloat: {target_api: paddle.cfloat, category: composite, examples: [[torch.cfloat, paddle.complex64]]}
  torch.cdouble: {target_api: paddle.cdouble, category: composite, examples: [[torch.cdouble, paddle.complex128]]}
  torch.int: {target_api: paddle.int, category: composite, examples: [[torch.int, paddle.int32]]}
  torch.long: {target_api: paddle.long, category: composite, examples: [[torch.long, paddle.int64]]}

  torch.nn.Transformer:
    target_api: paddle.nn.Transformer
    caveat: &batch Paddle takes the batch in the first dimension. PyTorch does so only with batch_first=True.
  torch.nn.TransformerEncoderLayer: {target_api: paddle.nn.TransformerEncoderLayer, caveat: *batch}
  torch.nn.TransformerDecoderLayer: {target_api: paddle.nn.TransformerDecoderLayer, caveat: *batch}

# For constants that no source maps.
constants:
  torch.float: paddle.float32
  torch.double: paddle.float64
  torch.half: paddle.float16
  torch.short: paddle.int16
  torch.int: paddle.int32
  torch.long: paddle.int64
  torch.cfloat: paddle.complex64
  torch.cdouble: paddle.complex128
  torch.bool: paddle.bool
  torch.uint8: paddle.uint8
  torch.int8: paddle.int8
  torch.int16: paddle.int16
  torch.int32: paddle.int32
  torch.int64: paddle.int64
  torch.bfloat16: paddle.bfloat16
  torch.float16: paddle.float16
  torch.float32: paddle.float32
  torch.float64: paddle.float64
  torch.complex64: paddle.complex64
  torch.complex128: paddle.complex128
