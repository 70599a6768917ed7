"""The baseline for pages: one input and nothing else."""

import streamlit as st

st.text_input("Input")
st.session_state["runs"] = st.session_state.get("runs", 0) + 1
st.html(f'<span hidden data-runs="{st.session_state["runs"]}"></span>')
