# Read with `prefix: tinygrid`, each definition joins the API of its name.
- type: clip
  description: Limits each cell of a grid to a range.
  inputs:
    - {name: x, description: The grid to limit., data_type: [Dense, Sparse]}
  layer_attr:
    - {name: low, type: float, description: The least value to keep., default_value: null}
    - {name: high, type: float, description: The greatest value to keep., default_value: null}

- type: sum
  description: Adds up the cells of a grid.
  inputs:
    - {name: x, description: The grid to add up., data_type: [Dense, Sparse]}
  layer_attr:
    - name: axis
      type: int
      description: The axis to add along. With none, all cells are added.
      default_value: null
      min_value: -2
      max_value: 1
    - {name: keepdim, type: bool, description: Whether that axis stays with length 1., default_value: false}
