<span aria-hidden="true"></span>

<style>
  span {
    display: inline-block;
    flex: none;
    width: 13px;
    height: 13px;
    border: 1.5px solid;
    border-right-color: transparent;
    border-radius: 50%;
    animation: spin 0.8s steps(16) infinite;
  }
  @keyframes spin {
    to {
      transform: rotate(1turn);
    }
  }
</style>
